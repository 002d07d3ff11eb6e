from typing import Any

from django.db import migrations


def add_presets(apps: Any, schema_editor: Any) -> None:
    target = apps.get_model("matches", "MatchTarget")
    target.objects.bulk_create(
        target(game=game, value=value, is_default=is_default, ranked=True)
        for game, value, is_default in [
            ("escoba", 21, True),
            ("mentiroso", 1, True),
            ("mentiroso", 3, False),
            ("mentiroso", 5, False),
        ]
    )
    clock = apps.get_model("matches", "ClockPreset")
    clock.objects.bulk_create(
        clock(turn_seconds=turn, reserve_seconds=reserve, is_default=is_default)
        for turn, reserve, is_default in [(10, 30, False), (30, 60, True), (90, 300, False)]
    )


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]
    operations = [migrations.RunPython(add_presets, migrations.RunPython.noop)]
