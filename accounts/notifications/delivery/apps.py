from django.apps import AppConfig


class DeliveryConfig(AppConfig):
    name = "accounts.notifications.delivery"
    periodic_tasks = {"accounts.notifications.delivery.tasks.deliver": 15}
