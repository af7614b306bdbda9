# Prometheus rules. They assume that the scrape job is named tagyard.
groups:
  - name: tagyard
    rules:
      - alert: TagyardDown
        expr: up{job="tagyard"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the key of Prometheus."
      - alert: TagyardStoreDown
        expr: tagyard_store_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach its store, and answers 503."
      - alert: TagyardClockWrong
        expr: abs(tagyard_clock_skew_seconds) > 20
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The clock of {{ $labels.instance }} differs from its store's. Past a minute, it takes no writes."
      - alert: TagyardErrors
        expr: |
          sum by (instance) (rate(tagyard_http_requests_seconds_count{status=~"5.."}[5m]))
            / sum by (instance) (rate(tagyard_http_requests_seconds_count[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Over 1% of calls to {{ $labels.instance }} fail. Its log has the cause of each 500."
      - alert: TagyardOverloaded
        expr: |
          sum by (instance) (rate(tagyard_http_requests_seconds_count{status="429"}[5m])) > 1
            or sum by (instance) (rate(tagyard_connections_refused_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} turns work away. log.requests shows whose it is."
      - alert: TagyardSlow
        expr: |
          histogram_quantile(0.99, sum by (instance, le) (
            rate(tagyard_http_requests_seconds_bucket{route!~".*/(events|events/stream|import|export)"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of calls to {{ $labels.instance }} take over a second."
      - alert: TagyardConflicts
        expr: rate(tagyard_conflicts_total[5m]) > 2 * rate(tagyard_commits_total[5m])
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Most commits of {{ $labels.instance }} lose to other nodes. Send a busy tenant's writes to one."
      - alert: TagyardSchedulerBehind
        expr: tagyard_scheduler_lag_seconds > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Starts and ends are over a minute late on {{ $labels.instance }}."
      - alert: TagyardWebhookBehind
        expr: max_over_time(tagyard_webhook_lag_seconds_max[1h]) > 600
        labels: {severity: warning}
        annotations:
          summary: "A webhook fell ten minutes behind. GET .../webhooks shows each one's lag and lastError."
      - alert: TagyardReloadRefused
        expr: tagyard_reload_failures > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} refused an edit, and still uses its old keys or certificate. Its log says why."
      - alert: TagyardKafkaBehind
        expr: max(tagyard_kafka_lag_seconds) > 300
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Events have waited over five minutes for Kafka, and the store keeps them meanwhile. The log has the cause."
      - alert: TagyardKafkaGap
        expr: increase(tagyard_kafka_gaps_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Kafka may lack some events of a tenant. The log of {{ $labels.instance }} names it."
      - alert: TagyardIndexChurn
        expr: rate(tagyard_index_builds_total[15m]) > 0.1 and tagyard_index_bytes > 0.8 * tagyard_index_budget_bytes
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The search indexes of {{ $labels.instance }} do not fit, and are rebuilt over and over."
      - alert: TagyardHeapFull
        expr: |
          min_over_time((sum by (instance) (jvm_memory_used_bytes{job="tagyard", area="heap"})
            / sum by (instance) (jvm_memory_max_bytes{job="tagyard", area="heap"}))[10m:]) > 0.9
        labels: {severity: warning}
        annotations:
          summary: "The heap of {{ $labels.instance }} has been over 90% full for ten minutes."
