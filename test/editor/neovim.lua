-- Gates the command of the open skill as a user would, and prints what Neovim showed on the way.
local function await(what, isDone)
  assert(vim.wait(60000, isDone, 20), 'gave up waiting for ' .. what)
end

local function session()
  local skill = vim.api.nvim_get_current_buf()
  await('a finding', function() return #vim.diagnostic.get(skill) > 0 end)
  local finding = vim.diagnostic.get(skill)[1]
  local marked = vim.api.nvim_buf_get_text(skill, finding.lnum, finding.col, finding.end_lnum, finding.end_col, {})

  vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
  local position = vim.lsp.util.make_position_params(0, 'utf-16')
  local _, hover = next(vim.lsp.buf_request_sync(skill, 'textDocument/hover', position, 60000))

  local notice
  vim.lsp.handlers['window/showMessage'] = function(_, params) notice = params.message end
  vim.ui.select = function(items, _, pick) pick(items[1]) end
  vim.lsp.buf.code_action()
  await('the notice', function() return notice ~= nil end)
  vim.cmd('silent wall')
  await('the finding to go', function() return #vim.diagnostic.get(skill) == 0 end)

  return { rule = finding.code, marked = marked[1], hover = hover.result.contents.value, notice = notice }
end

vim.schedule(function()
  local isDone, result = pcall(session)
  io.stdout:write(vim.json.encode(isDone and result or { error = result }))
  vim.cmd('qall!')
end)
