groups:
  - name: tapete
    rules:
      - record: tapete:queue_depth
        expr: >
          sum by (queue) (max by (queue) (tapete_site_queue_depth) or tapete_worker_queue_depth)
      - record: tapete:move_seconds:p99
        expr: histogram_quantile(0.99, sum by (le) (rate(tapete_move_seconds_bucket[5m])))

      - alert: NoWebProcess
        expr: absent(tapete_site_up)
        for: 1m
        annotations:
          summary: No web process answers. Clocks stand still until one does. Read its log.
      - alert: PartDown
        expr: min by (part) (tapete_site_up) == 0
        for: 1m
        annotations:
          summary: The {{ $labels.part }} is {{ if eq $labels.part "disk" }}full{{ else }}down{{ end }}. Read its log.
      - alert: BotsBehind
        expr: max(avg_over_time(tapete_site_behind{part="bots"}[5m])) > 0.5
        for: 5m
        annotations:
          summary: Bots move over 5 s late most of the time. Add a worker.
      - alert: TimeoutsLate
        expr: max(tapete_site_sweep_lag_seconds) > 5
        for: 2m
        annotations:
          summary: Deadlines are enforced over 5 s late. Look for a busy worker or database.
      - alert: MovesSlow
        expr: tapete:move_seconds:p99 > 0.25
        for: 5m
        annotations:
          summary: One move in a hundred takes over 250 ms. Add a web process, if a core is free.
      - alert: PagesRefused
        expr: sum(rate(tapete_requests_refused_total{status="503"}[1m])) > 0.1
        for: 5m
        annotations:
          summary: People keep being told that the site is busy. Add a web process.
      - alert: QueueBacklog
        expr: tapete:queue_depth{queue!="reviews"} > 50
        for: 5m
        annotations:
          summary: Over 50 tasks wait in {{ $labels.queue }}. Add a worker.
      - alert: NotificationsLate
        expr: max by (route) (tapete_site_outbox_due + tapete_site_outbox_failing) > 0
        for: 30m
        annotations:
          summary: Notifications by {{ $labels.route }} fail or pile up. Read the worker's log.
