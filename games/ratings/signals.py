from django.dispatch import Signal

#: Sent with `keys` and `void`, inside the transaction that voids those results or lets them count again.
results_voided = Signal()

#: Sent with `ladder` once its ratings have been worked out again and committed.
ratings_rebuilt = Signal()
