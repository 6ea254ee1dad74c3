heddle_runtime(heddle-lab)
