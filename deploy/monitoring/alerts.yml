# What to do about each is under its name in the manual's monitoring.md.
groups:
  - name: downrange
    rules:
      - alert: DownrangeDown
        expr: up{job="downrange"} == 0 or absent(up{job="downrange"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ or $labels.instance \"Every node\" }} cannot be scraped."

      # Callers' own mistakes are left out, and so are the probes of a node that is leaving.
      - alert: DownrangeErrors
        expr: |
          sum by (job, instance) (rate(downrange_request_errors_total{
              code=~"unavailable|busy|over_limit", operation!="readyz"}[5m]))
            / sum by (job, instance) (rate(downrange_requests_total{operation!="readyz"}[5m]))
            > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} turns away {{ $value | humanizePercentage }} of its requests."

      # 10 ms is a bucket's bound, so the share is exact and no interpolation.
      - alert: DownrangeSlowTicks
        expr: |
          1 - sum by (job, instance) (rate(downrange_request_duration_seconds_bucket{
                  operation="tick", le="0.01"}[5m]))
            / sum by (job, instance) (rate(downrange_request_duration_seconds_count{
                  operation="tick"}[5m]))
            > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of ticks on {{ $labels.instance }} take over 10 ms."

      - alert: DownrangeOverload
        expr: increase(downrange_overloads_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A world on {{ $labels.instance }} has lost bullets to a limit."

      - alert: DownrangeTraceBudgetSpent
        expr: |
          rate(downrange_lane_without_trace_total[5m]) / rate(downrange_lane_verdicts_total[5m])
            > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of lanes on {{ $labels.instance }} are judged without the map."

      # Friends who turn are hit now and then, so this asks for a share, and for more than a few.
      - alert: DownrangeFriendlyHitsAfterClear
        expr: |
          increase(downrange_friendly_hits_after_clear_total[15m])
              / increase(downrange_shots_total[15m]) > 0.001
            and increase(downrange_friendly_hits_after_clear_total[15m]) >= 5
        labels: {severity: warning}
        annotations:
          summary: "Shots that passed their check are harming friends on {{ $labels.instance }}."

      - alert: DownrangeJournalFailing
        expr: |
          increase(downrange_journal_failures_total[5m]) > 0
            or downrange_worlds_unwritable > 0
            or downrange_worlds_set_aside > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot write or read its data folder."
