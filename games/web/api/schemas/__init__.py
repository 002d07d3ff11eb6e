"""What the API takes and gives. These become the OpenAPI document, and the page drawn from it.

Requests are checked against them. Answers are built elsewhere, and a test holds them to these shapes.
"""
