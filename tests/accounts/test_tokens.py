from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Token, User
from accounts.tokens import find_token, issue_token

pytestmark = pytest.mark.django_db


def user_for_token(text):
    return (token := find_token(text)) and token.user


def test_a_token_finds_its_user_and_is_stored_only_as_a_hash():
    ana = User.objects.create_user("ana")
    text = issue_token(ana)
    assert user_for_token(text) == ana
    assert text.removeprefix("tapete_") not in str(list(Token.objects.values()))
    assert user_for_token(ana.tokens.get().digest) is None


@pytest.mark.parametrize("text", ["", "tapete_", "ñ\x00", "\ud800"])
def test_other_text_finds_nobody(text):
    issue_token(User.objects.create_user("ana"))
    assert user_for_token(text) is None


@pytest.mark.parametrize("fields", [{"is_active": False}, {"is_sample": True}])
def test_an_inactive_or_sample_users_token_is_refused(fields):
    assert user_for_token(issue_token(User.objects.create_user("ana", **fields))) is None


def test_the_command_prints_one_token_a_line_and_makes_users_without_a_password():
    User.objects.create_user("ana", password="kept")
    out = StringIO()
    call_command("token", "ana", "Íñigo", "--create", stdout=out)
    ana, inigo = map(user_for_token, out.getvalue().splitlines())
    assert (ana.username, inigo.username) == ("ana", "Íñigo")
    assert ana.check_password("kept")
    assert not inigo.has_usable_password()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ana", "luis"], "no user named 'luis'. Add --create"),
        (["luis", "two words", "--create"], "can't be a user's name"),
        (["", "--create"], "can't be a user's name"),
        (["ANA", "--create"], "only in case or accents from the user 'ana'"),
        (["gone"], "not active"),
    ],
)
def test_one_bad_name_prints_and_stores_nothing(arguments, cause):
    User.objects.create_user("ana")
    User.objects.create_user("gone", is_active=False)
    counts = (User.objects.count(), Token.objects.count())
    out = StringIO()
    with pytest.raises(CommandError, match=cause):
        call_command("token", *arguments, stdout=out)
    assert out.getvalue() == ""
    assert (User.objects.count(), Token.objects.count()) == counts
