-- Heddle's own signs, in place of Neovim's letters. As a handler of diagnostics, they follow
-- vim.diagnostic's hide, show and enable.
local M = {}

M.usual = { race = "↯", fault = "▲", advice = "»" }

local handler = "heddle/signs"

-- All but advice are above the 10 to 13 of other servers' signs.
local kinds = {
  race = { highlight = "HeddleRace", priority = 15 },
  fault = { highlight = "HeddleFault", priority = 14 },
  advice = { highlight = "HeddleAdvice", priority = 9 },
}

local function define_highlights()
  vim.cmd([[
    highlight default link HeddleRace DiagnosticSignError
    highlight default link HeddleFault DiagnosticSignWarn
    highlight default link HeddleAdvice DiagnosticSignInfo
    highlight default link HeddleStale Comment
  ]])
end

local function kind_of(diagnostic)
  if diagnostic.severity > vim.diagnostic.severity.WARN then
    return "advice"
  end
  return diagnostic.code == "race" and "race" or "fault"
end

-- By line, the kind that matters most, and whether its result is stale.
local function choose(diagnostics, texts)
  local lines = {}
  for _, diagnostic in ipairs(diagnostics) do
    local kind, held = kind_of(diagnostic), lines[diagnostic.lnum]
    if texts[kind] and (not held or kinds[kind].priority > kinds[held.kind].priority) then
      local stale = vim.startswith(diagnostic.message, "[stale]")
      lines[diagnostic.lnum] = { kind = kind, stale = stale }
    end
  end
  return lines
end

local function marks_of(namespace)
  return vim.api.nvim_create_namespace(handler .. "/" .. namespace)
end

local function hide(namespace, buffer)
  if vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_clear_namespace(buffer, marks_of(namespace), 0, -1)
  end
end

local function show(namespace, buffer, diagnostics, options)
  local texts = options[handler]
  for line, sign in pairs(choose(diagnostics, texts)) do
    -- A buffer that is not loaded has no lines.
    if line < vim.api.nvim_buf_line_count(buffer) then
      vim.api.nvim_buf_set_extmark(buffer, marks_of(namespace), line, 0, {
        sign_text = texts[sign.kind],
        sign_hl_group = sign.stale and "HeddleStale" or kinds[sign.kind].highlight,
        priority = kinds[sign.kind].priority,
      })
    end
  end
end

-- The option `signs` after the user has given some of it: texts by kind, or false.
function M.merge(held, given)
  if given == nil or given == false then
    return given == nil and held
  end
  local texts = vim.tbl_extend("force", held or M.usual, given == true and {} or given)
  for kind, text in pairs(texts) do
    local width = type(text) == "string" and vim.fn.strdisplaywidth(text)
    if not kinds[kind] or not (text == false or width == 1 or width == 2) then
      error("Heddle: the signs are race, fault and advice; each is 1 or 2 cells wide, or false", 0)
    end
  end
  return texts
end

-- With no texts, a client's diagnostics get the signs that any other's do.
function M.configure(client_id, texts)
  local namespace = vim.lsp.diagnostic.get_namespace(client_id)
  local function usual_signs()
    return not texts and vim.diagnostic.config().signs
  end
  vim.diagnostic.config({ [handler] = texts, signs = usual_signs }, namespace)
end

vim.diagnostic.handlers[handler] = { show = show, hide = hide }
define_highlights()
vim.api.nvim_create_autocmd("ColorScheme", {
  group = vim.api.nvim_create_augroup("heddle_signs", {}),
  callback = define_highlights,
})

return M
