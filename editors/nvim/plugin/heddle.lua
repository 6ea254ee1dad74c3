-- Attaches Heddle to the buffers of any project that has a heddle.yaml.
if vim.g.loaded_heddle then
  return
end
vim.g.loaded_heddle = true

-- BufEnter and BufWritePost catch a heddle.yaml that is made after the file was opened.
vim.api.nvim_create_autocmd({ "FileType", "BufEnter", "BufWritePost" }, {
  group = vim.api.nvim_create_augroup("heddle", {}),
  callback = function(event)
    require("heddle").attach(event.buf)
  end,
})

vim.api.nvim_create_user_command("HeddleRunAgain", function()
  require("heddle").run_again()
end, { desc = "Run Heddle's tools again" })

vim.api.nvim_create_user_command("HeddleRun", function(given)
  require("heddle").run(given.args)
end, {
  desc = "Run one of Heddle's tools",
  nargs = 1,
  complete = function(start)
    return vim.tbl_filter(function(tool)
      return vim.startswith(tool, start)
    end, require("heddle").tools())
  end,
})

vim.api.nvim_create_user_command("HeddlePause", function()
  require("heddle").pause()
end, { desc = "Stop Heddle's tools, and let no save start them" })

vim.api.nvim_create_user_command("HeddleResume", function()
  require("heddle").resume()
end, { desc = "Let saves start Heddle's tools again" })
