-- Sees a race with its signs and status, edits around it, fixes it, and sees it go.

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

-- What the sign column shows, as "LINE:TEXT".
local function signs()
  local found = {}
  vim.cmd("redraw!")
  for line = 1, vim.fn.line("$") do
    local text = vim.fn.screenstring(line, 1)
    found[#found + 1] = text ~= " " and line .. ":" .. text or nil
  end
  return table.concat(found, " ")
end

local function await_signs(expected)
  await("the signs are '" .. expected .. "'", function()
    return signs() == expected
  end)
end

local function check_options()
  local heddle = require("heddle")
  assert(not pcall(heddle.setup, { signs = { race = "too wide" } }))
  heddle.setup({ signs = { race = "R" }, settings = { threshold = 5 } })
  await_signs("4:R 8:R")
  heddle.setup({ signs = false })
  await_signs("4:E 8:E")
  heddle.setup({ signs = { advice = false } })
  await_signs("4:↯ 8:↯")
end

-- With findings of our own making, in a namespace that no server has.
local function check_kinds()
  local client, severity = 1000, vim.diagnostic.severity
  local namespace = vim.lsp.diagnostic.get_namespace(client)
  require("heddle.signs").configure(client, require("heddle.signs").usual)
  vim.diagnostic.set(namespace, 0, {
    { lnum = 0, col = 0, severity = severity.INFO, message = "advice" },
    { lnum = 1, col = 0, severity = severity.INFO, message = "advice" },
    { lnum = 1, col = 0, severity = severity.ERROR, message = "[stale] leak", code = "leak" },
  })
  await_signs("1:» 2:▲ 4:↯ 8:↯")
  vim.diagnostic.reset(namespace)
end

local function check_status()
  await("the status line has the race", function()
    local line = vim.api.nvim_eval_statusline("%{v:lua.require'heddle'.status()}", {})
    return line.str:find("race: 1 race")
  end)
  assert(require("heddle").status(vim.api.nvim_create_buf(false, true)) == "")
  assert(vim.g.status_has_changed)
end

local function check()
  vim.cmd("set signcolumn=yes | autocmd User HeddleStatus let g:status_has_changed = v:true")
  await_errors("4:total 8:total")
  await_signs("4:↯ 8:↯")
  check_options()
  check_kinds()
  check_status()
  vim.api.nvim_buf_set_text(0, 3, 4, 3, 4, { "/* ü */ " })
  vim.fn.append(0, "// unsaved")
  await_errors("5:total 9:total")
  await_signs("5:↯ 9:↯")

  vim.fn.append(8, "    cilk_sync;")
  vim.cmd("silent write")
  await_errors("")
  await_signs("")
  await("the status is clean", function()
    return require("heddle").status():find("race: no races")
  end)
  vim.cmd("HeddleRunAgain")
  for _, step in ipairs({ { "Pause", "^paused" }, { "Run scale", "scale: " }, { "Resume", "^race" } }) do
    vim.cmd("Heddle" .. step[1])
    await(step[1], function()
      return require("heddle").status():find(step[2])
    end)
  end
  assert(vim.v.errmsg == "", vim.v.errmsg)
  io.stdout:write("the race has gone\n")
end

local passed, problem = pcall(check)
if not passed then
  io.stderr:write(problem, "\n")
end
vim.cmd(passed and "quitall!" or "cquit")
