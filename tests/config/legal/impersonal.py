"""The fields that say nothing of a person. Every other is in config/legal/stored_data.py."""

IMPERSONAL = {
    "admission.InvitationLink": "key max_uses uses expires_at",
    "auth.Group": "name",
    "auth.Group_permissions": "group permission",
    "auth.Permission": "name content_type codename",
    "contenttypes.ContentType": "app_label model",
    "deals.DailyDeal": "day game options bot seed expert_points expert_conceded",
    "delivery.PushKey": "secret",
    "legal.LegalText": "page language text changed_at",
    "matches.ClockPreset": "enabled is_default pace turn_seconds reserve_seconds days",
    "matches.Heartbeats": "web worker sweep credited_until downtime stepped_back crowded_until excused_until",
    "matches.Match": "version revision start_version hand_version turn_ends_at ends_at due_at credited",
    "matches.MatchTarget": "enabled is_default game value ranked ranked_slow",
    "practice.Puzzle": "mu sigma game options seed cuts moves seat best exact theme explanation tempting",
    "profiles.Uncounted": "match due_at",
    "ratings.Ladder": "name revision rebuilt_revision",
    "replay.Review": "done total tries due_at",
    "site.LogoImage": "name png",
    # What the host publishes about the club, and their choices.
    "site.SiteSettings": "name logo_version welcome contact responsible sign_up guests members_only listing "
    "first_runs",
    "tournaments.Round": "tournament number drawn_at starts_at ends_at",
    "tournaments.Season": "private unlisted points points_for_the_rest best_of created_at finished_at",
    "tournaments.Table": "round number slot key",
    "tournaments.Tournament": "status online over_weeks season private invitation game options turn_seconds "
    "reserve_seconds rated format format_options seeding capacity check_in_minutes late_entry bot_level "
    "fill_to starts_at grace_seconds break_seconds round_minutes rhythm_days holidays confirm_hours "
    "slow_days recurs recurs_with_entrants recurs_from series revision due_at held_at created_at finished_at",
}
