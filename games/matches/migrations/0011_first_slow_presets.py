from typing import Any

from django.db import migrations

SHORT_TARGETS = {"escoba": [1, 11], "mentiroso": [1]}


def add_presets(apps: Any, schema_editor: Any) -> None:
    clock = apps.get_model("matches", "ClockPreset")
    clock.objects.bulk_create([*(clock(pace="slow", days=days) for days in (1, 3, 7)), clock(pace="none")])

    targets = apps.get_model("matches", "MatchTarget").objects
    added = add_escoba_targets(targets, apps.get_model("admin", "LogEntry").objects)
    for game, short in SHORT_TARGETS.items():
        ranked = list(targets.filter(game=game, enabled=True, ranked=True).values_list("value", flat=True))
        if ranked:  # or else staff have closed its ranked play
            values = [value for value in short if value in ranked or (game, value) in added]
            targets.filter(game=game, value__in=values or [min(ranked)]).update(ranked_slow=True)


def add_escoba_targets(targets: Any, log: Any) -> list[tuple[str, int]]:
    """Not one that staff have or once had, and none if they have taken the game off the site."""
    usual = targets.filter(game="escoba", enabled=True).order_by("-is_default", "value").first()
    if usual is None:
        return []
    # With no default the lowest stands in for it, and a new one would take its place.
    targets.filter(pk=usual.pk).update(is_default=True)
    new = [
        value
        for value in (1, 11, 15)
        if not targets.filter(game="escoba", value=value).exists()
        and not log.filter(content_type__model="matchtarget", object_repr=f"Escoba: {value}").exists()
    ]
    for value in new:
        targets.create(game="escoba", value=value)
    return [("escoba", value) for value in new]


def remove_clocks(apps: Any, schema_editor: Any) -> None:
    apps.get_model("matches", "ClockPreset").objects.exclude(pace="live").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0010_slow_presets"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [migrations.RunPython(add_presets, remove_clocks)]
