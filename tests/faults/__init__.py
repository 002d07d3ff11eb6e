"""The fault suite, which `scripts/faults` runs for seeds 1 to 10, at about 90 seconds each.

It keeps six tables and a tournament going on two web processes, and kills each part with SIGKILL just after a
move is sent: `web-1`, `web-2`, both (`webs`), `worker`, `beat`, `redis` and `postgres`. Play must resume,
clocks must be credited, the stored moves must be exactly those acknowledged, and `tapete audit` must pass. It
also freezes each service with SIGSTOP (`redis-hung`, `postgres-hung`), which `/healthz` must name within
three seconds. `scripts/faults 4 --only postgres --longer 70` narrows it to one long fault.

`test_full_disk` fills a small tmpfs under the embedded site or, where it may not mount one, limits the size
of the process's files.

Not covered: a power cut, a hang of Tapete's own processes, a network that drops packets, clocks that differ
between machines, and the proxy.
"""
