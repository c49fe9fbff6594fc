# Add your site's account and partition with a second --profile, or with --default-resources.
executor: slurm
jobs: 100
# Each retry asks for twice the memory and time.
retries: 2
latency-wait: 60
# Most jobs take less than the plugin's default of 40 s.
slurm-init-seconds-before-status-checks: 15
# Short jobs share a submission. The others go alone.
groups:
  compute_dissimilarities: batch
  run_daa: batch
  measure_instability: batch
  lay_out_graphs: batch
  run_kmeans: baselines
  measure_cohesion: baselines
  find_cores: baselines
  find_blocs: terms
  compare_blocs: terms
  find_rebels: terms
  count_coalitions: terms
  estimate_positions: terms
  compute_complexity: series
  smooth_complexity: series
  find_steps: series
  correlate_yardsticks: series
  compare_splits: series
  compare_variants: series
  trace_blocs: series
  list_changes: series
  name_bloc_pairs: series
  align_positions: series
  publish_tables: series
  plot_figures: series
group-components:
  baselines: 6
  terms: 4
