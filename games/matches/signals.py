from django.dispatch import Signal

#: Sent with `match` inside the transaction that ends it, once it is rated and before its row is saved.
#: Anything slow belongs in `transaction.on_commit`.
match_ended = Signal()

#: Sent with `user_ids`. Whoever refuses `choosing_ranked` answers with the ids of those whom it would refuse.
barring_from_ranked = Signal()
