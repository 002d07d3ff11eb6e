import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("twin", ["jose", "JOSÉ", "Jòse", "Jose\u0301", "\uff2aosé"])
def test_the_database_refuses_a_name_that_differs_only_in_case_or_accents(twin):
    User.objects.create_user("José")
    with pytest.raises(IntegrityError):
        User.objects.create(username=twin)


def test_validation_names_the_clash_but_lets_a_user_keep_their_own_name():
    jose = User.objects.create_user("José")
    jose.full_clean()
    with pytest.raises(ValidationError, match="That name is taken"):
        User(username="jose", password="!").full_clean()


def test_renaming_frees_the_old_name():
    user = User.objects.create_user("José")
    user.username = "Pepe"
    user.save(update_fields=["username"])
    assert User.named("PEPE").get() == user
    assert not User.named("José").exists()


def test_createsuperuser_names_the_clash(jose):
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--no-input", username="JOSE", email="a@example.org")


@pytest.mark.parametrize(
    "command",
    [["createsuperuser", "--no-input", "--email", "a@example.org", "--username"], ["token", "--create"]],
)
def test_the_commands_are_held_to_the_rule_for_names(command):
    with pytest.raises(CommandError, match="Use up to 30 letters"):
        call_command(*command, "a@example.org")
