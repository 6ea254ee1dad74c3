-- Runs `heddle lsp` beside any other language server, in Neovim 0.7 and later.
local signs = require("heddle.signs")

local M = {}

local options = {
  command = { "heddle", "lsp" },
  filetypes = { "c", "cpp", "cilk", "fortran" },
  settings = { threshold = 1, inlayHints = true, codeLenses = vim.lsp.inlay_hint == nil },
  signs = signs.usual,
}

local clients = {} -- by root; false if the command is missing
local statuses = {} -- by root, as the server sent them

local function find_root(path)
  local folder = vim.fn.fnamemodify(path, ":h")
  if vim.fn.filereadable(folder .. "/heddle.yaml") == 1 then
    return folder
  end
  return folder ~= path and find_root(folder) or nil
end

-- Nil unless Heddle has something to say about the buffer.
local function root_of(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local suits = vim.tbl_contains(options.filetypes, vim.bo[buffer].filetype)
    or path:match("%.cilkh?$")
    or path:match("/heddle%.yaml$")
    or path:match("/heddle%.local%.yaml$")
  return suits and path:sub(1, 1) == "/" and find_root(path) or nil
end

local function show_lenses(buffer)
  if not options.settings.codeLenses then
    return
  elseif vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  else
    vim.api.nvim_buf_call(buffer, vim.lsp.codelens.refresh)
  end
end

local function on_attach(client, buffer)
  signs.configure(client.id, options.signs)
  if vim.lsp.inlay_hint and options.settings.inlayHints then
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end
  show_lenses(buffer)
end

-- A status line that caches its parts needs the event.
local function set_status(root, status)
  statuses[root] = status
  vim.api.nvim_exec_autocmds("User", { pattern = "HeddleStatus", modeline = false })
  vim.cmd("redrawstatus!")
end

local function start(root)
  if vim.fn.executable(options.command[1]) == 0 then
    vim.notify("Heddle: cannot find " .. options.command[1], vim.log.levels.WARN)
    return false
  end
  local config = {
    name = "heddle",
    cmd = options.command,
    root_dir = root,
    init_options = options.settings,
    capabilities = vim.lsp.protocol.make_client_capabilities(),
    on_attach = on_attach,
    on_exit = vim.schedule_wrap(function()
      clients[root] = nil
      set_status(root, nil)
    end),
    handlers = {
      ["heddle/status"] = function(_, status)
        set_status(root, status)
      end,
    },
  }
  -- Before 0.12, Neovim asks for lenses only when it is told to.
  if not vim.lsp.codelens.enable then
    config.capabilities.workspace.codeLens = { refreshSupport = true }
    config.handlers["workspace/codeLens/refresh"] = function(_, _, context)
      vim.tbl_map(show_lenses, vim.lsp.get_buffers_by_client_id(context.client_id))
      return vim.NIL
    end
  end
  if vim.fn.has("nvim-0.11") == 1 then
    return vim.lsp.start(config, { attach = false })
  end
  return vim.lsp.start_client(config)
end

function M.attach(buffer)
  local root = root_of(buffer)
  if root and clients[root] == nil then
    clients[root] = start(root)
  end
  if root and clients[root] and not vim.lsp.buf_is_attached(buffer, clients[root]) then
    vim.lsp.buf_attach_client(buffer, clients[root])
    vim.b[buffer].heddle_root = root
  end
end

-- A plugin manager may call this late, so it also reaches the servers that have started.
function M.setup(given)
  options = vim.tbl_extend("force", options, given or {}, {
    settings = vim.tbl_extend("force", options.settings, given and given.settings or {}),
    signs = signs.merge(options.signs, given and given.signs),
  })
  for root, id in pairs(clients) do
    local client = id and vim.lsp.get_client_by_id(id)
    if client then
      signs.configure(id, options.signs)
      client.rpc.notify("workspace/didChangeConfiguration", { settings = options.settings })
    elseif not id then
      clients[root] = nil
    end
  end
end

-- For a status line: "race: 1 race; profile: running", or nothing outside a project.
function M.status(buffer)
  -- Some status lines pass an object of their own.
  local status = statuses[vim.b[type(buffer) == "number" and buffer or 0].heddle_root or ""]
  return status and status.text or ""
end

-- The server knows a project by its path without links, which its status has.
local function execute(command, ...)
  local root = vim.b.heddle_root or ""
  local client = clients[root] and vim.lsp.get_client_by_id(clients[root])
  if not client or not statuses[root] then
    return vim.notify("Heddle: this buffer is in no project", vim.log.levels.WARN)
  end
  local params = { command = command, arguments = { statuses[root].root, ... } }
  client.rpc.request("workspace/executeCommand", params, function() end)
end

-- The names of the tools of this buffer's project.
function M.tools()
  local status = statuses[vim.b.heddle_root or ""]
  return vim.tbl_map(function(tool)
    return tool.name
  end, status and status.tools or {})
end

function M.run_again()
  execute("heddle.runAgain")
end

function M.run(tool)
  execute("heddle.runOnce", tool)
end

function M.pause()
  execute("heddle.pause")
end

function M.resume()
  execute("heddle.resume")
end

return M
