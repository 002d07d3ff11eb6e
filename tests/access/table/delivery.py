from tests.access.rows import EVERYONE, LOGGED_IN, NOBODY, PLAYER, get, post
from tests.stand_ins import Subscriber

DEVICE = "/notifications/device/"
#: It is only stored: nothing here sends.
SUBSCRIPTION = Subscriber("https://fcm.googleapis.com/fcm/send/new", site_key="").form
UNSUBSCRIBE = "/notifications/unsubscribe/{player}/{unsubscribe_key}/"

ROWS = [
    get(DEVICE, EVERYONE, shows='"key"'),
    post(DEVICE + "on/", LOGGED_IN, SUBSCRIPTION, changes="Device"),
    # These go by the device's own cookie, which only the player's browser has.
    post(DEVICE + "renew/", PLAYER, SUBSCRIPTION, changes="Device"),
    post(DEVICE + "off/", PLAYER, changes="Device"),
    get(UNSUBSCRIBE, EVERYONE, shows="Stop the emails"),
    post(UNSUBSCRIBE, EVERYONE, changes="Choice", by_key_alone=True),
    post(UNSUBSCRIBE.replace("player", "other"), NOBODY, changes="Choice", refusal=403),
]
