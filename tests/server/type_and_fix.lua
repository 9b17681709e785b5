-- Types a miscount into a.go, takes the first quick fix, and writes what it saw to a file.
local function wait_for_diagnostics(count)
  local function has_them()
    return #vim.diagnostic.get(0) == count
  end
  assert(vim.wait(120000, has_them), 'expected ' .. count .. ' diagnostics')
end

vim.cmd.edit('a.go')
assert(vim.wait(120000, function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end), 'the server did not attach')

vim.api.nvim_buf_set_lines(0, 5, 6, true, { '\tL.Push(lua.LNil)', '\tL.Push(lua.LString("no"))' })
wait_for_diagnostics(1)
local diagnostics = vim.tbl_map(function(found)
  return ('%d:%d %s'):format(found.lnum + 1, found.col + 1, found.code)
end, vim.diagnostic.get(0))

vim.ui.select = function(choices, _, choose)
  choose(choices[1])
end
vim.api.nvim_win_set_cursor(0, { 8, 0 })
vim.lsp.buf.code_action()
wait_for_diagnostics(0)

local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n') .. '\n'
vim.fn.writefile({ vim.json.encode({ diagnostics = diagnostics, text = text }) }, arg[1])
