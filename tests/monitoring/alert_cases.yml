# For `promtool test rules`. In each case node a has the trouble, and node b only comes near it.
rule_files: [../../deploy/monitoring/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a node is down
    interval: 1m
    input_series:
      - {series: 'up{job="downrange", instance="a"}', values: 1 1 0 0 0}
      - {series: 'up{job="downrange", instance="b"}', values: 1 1 0 1 1}
      - {series: 'up{job="other", instance="c"}', values: 0 0 0 0 0}
    alert_rule_test:
      - {eval_time: 2m, alertname: DownrangeDown}
      - eval_time: 3m
        alertname: DownrangeDown
        exp_alerts:
          - exp_labels: {severity: critical, job: downrange, instance: a}
            exp_annotations: {summary: a cannot be scraped.}

  - name: no node is listed
    interval: 1m
    input_series:
      - {series: 'up{job="other", instance="c"}', values: 1 1 1}
    alert_rule_test:
      - eval_time: 2m
        alertname: DownrangeDown
        exp_alerts:
          - exp_labels: {severity: critical, job: downrange}
            exp_annotations: {summary: Every node cannot be scraped.}

  - name: errors
    interval: 1m
    input_series:
      - {series: 'downrange_requests_total{instance="a", operation="tick"}', values: 0+1000x20}
      - {series: 'downrange_request_errors_total{instance="a", operation="tick", code="busy"}', values: 0+15x20}
      - {series: 'downrange_request_errors_total{instance="a", operation="tick", code="unavailable"}', values: 0+5x20}
      - {series: 'downrange_requests_total{instance="b", operation="tick"}', values: 0+1000x20}
      - {series: 'downrange_request_errors_total{instance="b", operation="tick", code="busy"}', values: 0+9x20}
      - {series: 'downrange_request_errors_total{instance="b", operation="tick", code="invalid"}', values: 0+500x20}
      - {series: 'downrange_request_errors_total{instance="b", operation="readyz", code="unavailable"}', values: 0+60x20}
    alert_rule_test:
      - {eval_time: 4m, alertname: DownrangeErrors}
      - eval_time: 10m
        alertname: DownrangeErrors
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a turns away 2% of its requests.}

  - name: slow ticks
    interval: 1m
    input_series:
      - {series: 'downrange_request_duration_seconds_count{instance="a", operation="tick"}', values: 0+1000x20}
      - {series: 'downrange_request_duration_seconds_bucket{instance="a", operation="tick", le="0.01"}', values: 0+950x20}
      - {series: 'downrange_request_duration_seconds_count{instance="b", operation="tick"}', values: 0+1000x20}
      - {series: 'downrange_request_duration_seconds_bucket{instance="b", operation="tick", le="0.01"}', values: 0+995x20}
      - {series: 'downrange_request_duration_seconds_count{instance="b", operation="level.put"}', values: 0+100x20}
      - {series: 'downrange_request_duration_seconds_bucket{instance="b", operation="level.put", le="0.01"}', values: 0x20}
    alert_rule_test:
      - {eval_time: 9m, alertname: DownrangeSlowTicks}
      - eval_time: 15m
        alertname: DownrangeSlowTicks
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: 5% of ticks on a take over 10 ms.}

  - name: overload
    interval: 1m
    input_series:
      - {series: 'downrange_overloads_total{instance="a"}', values: 0 0 1x20}
      - {series: 'downrange_overloads_total{instance="b"}', values: 7x22}
    alert_rule_test:
      - eval_time: 3m
        alertname: DownrangeOverload
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: A world on a has lost bullets to a limit.}
      - {eval_time: 14m, alertname: DownrangeOverload}

  - name: the trace budget
    interval: 1m
    input_series:
      - {series: 'downrange_lane_verdicts_total{instance="a"}', values: 0+1000x20}
      - {series: 'downrange_lane_without_trace_total{instance="a"}', values: 0+100x20}
      - {series: 'downrange_lane_verdicts_total{instance="b"}', values: 0+1000x20}
      - {series: 'downrange_lane_without_trace_total{instance="b"}', values: 0+5x20}
      - {series: 'downrange_lane_verdicts_total{instance="idle"}', values: 0x20}
      - {series: 'downrange_lane_without_trace_total{instance="idle"}', values: 0x20}
    alert_rule_test:
      - eval_time: 15m
        alertname: DownrangeTraceBudgetSpent
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: 10% of lanes on a are judged without the map.}

  - name: friendly hits after clear
    interval: 1m
    input_series:
      - {series: 'downrange_shots_total{instance="a"}', values: 0+500x20}
      - {series: 'downrange_friendly_hits_after_clear_total{instance="a"}', values: 0+1x20}
      - {series: 'downrange_shots_total{instance="b"}', values: 0+2000x20}
      - {series: 'downrange_friendly_hits_after_clear_total{instance="b"}', values: 0+1x20}
      - {series: 'downrange_shots_total{instance="quiet"}', values: 0+1x20}
      - {series: 'downrange_friendly_hits_after_clear_total{instance="quiet"}', values: 0x9 1x10}
    alert_rule_test:
      - eval_time: 15m
        alertname: DownrangeFriendlyHitsAfterClear
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Shots that passed their check are harming friends on a.}

  - name: the journal
    interval: 1m
    input_series:
      - {series: 'downrange_journal_failures_total{instance="a"}', values: 0 0 1+1x5}
      - {series: 'downrange_worlds_unwritable{instance="a"}', values: 0 0 1x5}
      - {series: 'downrange_journal_failures_total{instance="b"}', values: 3x7}
      - {series: 'downrange_worlds_unwritable{instance="b"}', values: 0x7}
      - {series: 'downrange_worlds_set_aside{instance="c"}', values: 0 0 1x5}
    alert_rule_test:
      - {eval_time: 1m, alertname: DownrangeJournalFailing}
      - eval_time: 3m
        alertname: DownrangeJournalFailing
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a cannot write or read its data folder.}
          - exp_labels: {severity: critical, instance: c}
            exp_annotations: {summary: c cannot write or read its data folder.}
