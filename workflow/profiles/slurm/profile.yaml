# Add your site's account and partition with a second --profile, or with --default-resources.
executor: slurm
jobs: 100
# Each retry asks for twice the memory and time.
retries: 2
latency-wait: 60
# Most jobs take less than the plugin's default of 40 s.
slurm-init-seconds-before-status-checks: 15
# Short jobs share a submission. Those of the null bands and the robustness study go alone.
groups:
  run_daa: batch
  find_blocs: batch
  run_kmeans: baselines
  describe_dataset: series
  gather_nulls: series
  gather_cores: series
  compute_complexity: series
  smooth_complexity: series
  compare_variants: series
  trace_blocs: series
  plot_figures: series
group-components:
  baselines: 4
