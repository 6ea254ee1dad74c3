-- Sees a race in the current buffer, edits around it, fixes it, and sees it go.

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "never so: " .. what .. vim.inspect(vim.diagnostic.get(0)))
end

-- Each error as "LINE:TEXT", with the text that it underlines.
local function errors()
  local found = {}
  for _, item in ipairs(vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })) do
    local text = vim.fn.getline(item.lnum + 1):sub(item.col + 1, item.end_col)
    table.insert(found, (item.lnum + 1) .. ":" .. text)
  end
  table.sort(found)
  return table.concat(found, " ")
end

local function await_errors(expected)
  await("the errors are '" .. expected .. "'", function()
    return errors() == expected
  end)
end

local function check()
  await_errors("4:total 8:total")
  vim.api.nvim_buf_set_text(0, 3, 4, 3, 4, { "/* ü */ " })
  vim.fn.append(0, "// unsaved")
  await_errors("5:total 9:total")

  vim.fn.append(8, "    cilk_sync;")
  vim.cmd("silent write")
  await_errors("")
  await("the status is clean", function()
    return require("heddle").status():find("race: no races")
  end)
  vim.cmd("HeddleRunAgain")
  assert(vim.v.errmsg == "", vim.v.errmsg)
  io.stdout:write("the race has gone\n")
end

local passed, problem = pcall(check)
if not passed then
  io.stderr:write(problem, "\n")
end
vim.cmd(passed and "quitall!" or "cquit")
