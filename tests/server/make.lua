-- Runs :make, and writes the place of each row of the quickfix list to a file.
vim.cmd.edit('a.go')
vim.cmd('silent make')
local rows = vim.tbl_map(function(row)
  return ('%s:%d:%d'):format(vim.fn.bufname(row.bufnr), row.lnum, row.col)
end, vim.fn.getqflist())
vim.fn.writefile({ vim.json.encode(rows) }, arg[1])
