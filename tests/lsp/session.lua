-- Edits two files as a user would. It quits with status 0 only if it reaches its end.
local function await(what, condition)
  assert(vim.wait(20000, condition, 5), "waited in vain for " .. what)
end

local function line(number, buffer)
  return vim.api.nvim_buf_get_lines(buffer or 0, number - 1, number, false)[1] or ""
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false)
end

local function go_to(word)
  vim.cmd("normal! gg0")
  assert(vim.fn.search(word) > 0, word)
end

local function await_problems(buffer, count)
  await(count .. " problems", function() return #vim.diagnostic.get(buffer) == count end)
  return vim.diagnostic.get(buffer)
end

local function await_file(ending)
  await(ending, function() return vim.endswith(vim.api.nvim_buf_get_name(0), ending) end)
end

local function is_shown(text)
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
    if table.concat(lines, "\n"):find(text, 1, true) then return true end
  end
  return false
end

vim.fn.writefile({ "// A small home.", "piece hut { {STONE, 0, 0, 0} }" }, "parts.struct")
vim.fn.writefile({
  '\239\187\191import "parts"\r',
  "COND: POS = HEIGHT {\r",
  "  /* é😀 */ {COBBEL, 0, 1, 0}\r",
  "  place   hut\r",
  "}\r",
}, "main.struct")
vim.cmd("edit main.struct")
local main = vim.api.nvim_get_current_buf()
assert(vim.bo.filetype == "struct" and vim.bo.fileformat == "dos" and vim.bo.bomb)

local problem = await_problems(main, 1)[1]
assert(line(problem.lnum + 1):sub(problem.col + 1, problem.end_col) == "COBBEL")

vim.ui.select = function(items, _, choose) choose(items[1], 1) end
go_to("COBBEL")
vim.lsp.buf.code_action()
await_problems(main, 0)
assert(line(3) == "  /* é😀 */ {COBBLE, 0, 1, 0}", line(3))

;(vim.lsp.buf.format or vim.lsp.buf.formatting_sync)()
assert(line(4) == "  place hut" and line(5) == "}" and vim.fn.line("$") == 5, line(4))

-- The list is asked for in insert mode, and arrives while the expression waits.
function _G.await_menu()
  await("the menu", function() return vim.fn.pumvisible() == 1 end)
  return ""
end
vim.o.completeopt = "menuone"
vim.keymap.set("i", "<F2>", _G.await_menu)
press("4Go  {OAK_STAIRS[half=t<C-x><C-o><F2><C-y>], 0, 2, 0}<Esc>")
assert(vim.trim(line(5)) == "{OAK_STAIRS[half=top], 0, 2, 0}", line(5))

go_to("hut")
vim.lsp.buf.hover()
await("the hover", function() return is_shown("A small home.") end)

vim.lsp.buf.definition()
await_file("/parts.struct")
assert(vim.fn.expand("<cword>") == "hut")
press("ciwshed<Esc>")
assert(await_problems(main, 1)[1].message:find("unknown name 'hut'"))
press("u")
await_problems(main, 0)

go_to("STONE")
vim.lsp.buf.definition()
await_file("/std/blocks.struct")
assert(vim.startswith(vim.fn.getline("."), "block STONE "))

vim.cmd("buffer parts.struct")
vim.lsp.buf.document_symbol()
await("the symbols", function() return is_shown("[Struct] hut") end)

assert(#(vim.lsp.get_clients or vim.lsp.get_active_clients)() == 1)
vim.cmd("qall!")
