heddle_part(watch project)
