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
