import re
from xml.etree import ElementTree

import qrcode

from common.qr import qr_svg


def test_the_picture_has_the_squares_of_the_code_and_its_label_stays_text():
    link, label = "https://club.example/matches/abc/", '"><b>'
    code = qrcode.QRCode()
    code.add_data(link)
    rows = code.get_matrix()

    picture = ElementTree.fromstring(qr_svg(link, label=label))

    dark = {(int(x), int(y)) for x, y in re.findall(r"M(\d+),(\d+)", picture.find("{*}path").get("d"))}
    size = int(picture.get("viewBox").split()[-1])
    assert [[(x, y) in dark for x in range(size)] for y in range(size)] == rows
    assert picture.get("aria-label") == label
    assert not {"width", "height"} & picture.attrib.keys()
