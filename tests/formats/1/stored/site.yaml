version: 1
defaults: { timeout: 100, max-memory: 8G, max-output: 1M, cores: 4, setup: "true", env: { SITE: 1 }, when: save, idle: 60, slurm: false }
caps: { runs: 8, memory: 16G, disk: 1G }
