"""The switch and the service worker. The browser reaches no push service, so its subscription is made up."""

import json

from playwright.sync_api import expect

from accounts.notifications.delivery import outbox
from accounts.notifications.delivery.push_services import service_of
from accounts.notifications.inbox import notify
from tests.browser.page_checks import check_page
from tests.running_site import wait_until

CHOICES = "/notifications/choices/"
SUBSCRIBING = """({ endpoint, ...keys }) => {
  const subscription = { toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  PushManager.prototype.subscribe = async () => subscription;
  PushManager.prototype.getSubscription = async () => subscription;
}"""
#: Chromium's headless shell has nowhere to show notifications, and denies them. Its full build needs no help.
ALLOWING = "Object.defineProperty(Notification, 'permission', { get: () => 'granted' })"
SHOWING = """() => {
  navigator.setAppBadge = async (count) => { self.badge = count; };
  if (Notification.permission === "granted") return;
  let shown = [];
  registration.getNotifications = async () => shown;
  registration.showNotification = async (title, options) => {
    shown = [{ ...options, close: () => { shown = []; } }];
  };
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ body }) => body)"
#: A script's event may open and focus no window, so this notes which the worker tries.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((done) => {
    clients.openWindow = async (url) => done(`opened ${url}`);
    WindowClient.prototype.focus = async function () { done(`focused ${new URL(this.url).pathname}`); };
    dispatchEvent(Object.assign(new ExtendableEvent("notificationclick"), { notification }));
  });
}"""


def test_a_push_is_turned_on_shown_opened_renewed_and_turned_off(
    visit, site, make_user, push_service, settings
):
    settings.PUSH_TO_LOOPBACK = True
    ana, first, second = make_user(), push_service.subscribe(), push_service.subscribe()
    page = visit("/offline/", user=ana, service_workers="allow", permissions=["notifications"])
    page.add_init_script(ALLOWING)
    page.goto(CHOICES)
    page.evaluate(SUBSCRIBING, first.form)
    assert not ana.devices.exists()
    page.get_by_role("button", name="Notify me on this device").tap()
    expect(page.get_by_text("This device gets your notifications.")).to_be_visible()
    check_page(page)

    facts = {"tournament": "Copa", "round": 1}
    notify([ana.pk], "table_ready", about="match:1", url="/rules/escoba/", facts=facts)
    outbox.post()
    outbox.send_next(service_of(first.endpoint))
    [push] = wait_until(lambda: first.pushes)
    [worker] = page.context.service_workers
    worker.evaluate(SHOWING)
    devtools = page.context.new_cdp_session(page)
    registrations = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.title() and registrations)

    def arrive():
        to = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push.data | {"badge": 3})})
        wait_until(lambda: worker.evaluate("self.badge") == 3)
        worker.evaluate("delete self.badge")
        assert wait_until(lambda: worker.evaluate(SHOWN)) == [push.data["text"]]

    arrive()
    assert worker.evaluate(TAP) == f"opened {push.data['link']}"
    page.context.new_page().goto("/rules/escoba/")
    arrive()
    assert worker.evaluate(TAP) == "focused /rules/escoba/"
    wait_until(lambda: page.title() and ana.notifications.get().read_at)

    worker.evaluate(SUBSCRIBING, second.form)
    worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
    wait_until(lambda: page.title() and ana.devices.get().endpoint == second.endpoint)

    page.get_by_role("button", name="Turn off").tap()
    expect(page.get_by_role("button", name="Notify me on this device")).to_be_visible()
    assert not ana.devices.exists()


def test_plain_http_says_why_there_is_no_push(club_network, visit, make_user):
    expect(visit(CHOICES, user=make_user()).get_by_text("This site has no HTTPS")).to_be_visible()


def test_an_iphone_is_told_of_the_home_screen(visit, make_user):
    page = visit(user=make_user(), user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)")
    page.add_init_script("delete window.PushManager")
    page.goto(CHOICES)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
