heddle_part(lsp watch m)
