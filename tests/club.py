from accounts.site.current import stored_site


def set_site(**fields):
    """This process has the change at once, and a running site at its next heartbeat."""
    site = stored_site()
    for name, value in fields.items():
        setattr(site, name, value)
    site.save()
    return site
