cores: all
scheduler: greedy
keep-going: true
# The stages' compiled kernels run side by side in threads, and their libraries are imported once.
force-use-threads: true
# The workflow takes a lock of its own, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
# The names of cached files change with their content, so checksums have nothing to add.
max-checksum-file-size: 0
# Fingerprints track code by content. Snakemake would redo everything after a fresh checkout.
rerun-triggers: [mtime, params]
