from django.urls import path

from accounts.notifications.delivery import views

urlpatterns = [
    path("device/", views.device, name="push_device"),
    path("device/on/", views.switch_on, name="push_on"),
    path("device/off/", views.switch_off, name="push_off"),
    path("device/renew/", views.renew, name="push_renew"),
    path("unsubscribe/<int:user_id>/<str:key>/", views.unsubscribe, name="unsubscribe"),
]
