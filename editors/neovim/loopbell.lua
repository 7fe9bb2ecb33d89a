-- loopbell for Neovim 0.7 or later. Copy this file to ~/.config/nvim/plugin/.

local events

-- Reloads the buffers whose files an agent's edit or a rollback has changed.
local function follow_changes()
  local unfinished = ""
  events = events
    or vim.fn.jobstart({ "loopbell", "events" }, {
      on_stdout = function(_, lines)
        lines[1] = unfinished .. lines[1]
        unfinished = table.remove(lines)
        for _, line in ipairs(lines) do
          if vim.json.decode(line).type == "files_changed" then
            vim.cmd("silent! checktime")
          end
        end
      end,
      on_exit = function()
        events = nil
      end,
    })
end

local function send(arguments, text)
  local function tell(_, lines)
    local said = vim.trim(table.concat(lines, "\n"))
    if said ~= "" then
      vim.notify(said)
    end
  end
  local job = vim.fn.jobstart(arguments, {
    stdout_buffered = true,
    stderr_buffered = true,
    on_stdout = tell,
    on_stderr = tell,
    on_exit = follow_changes,
  })
  vim.fn.chansend(job, text)
  vim.fn.chanclose(job, "stdin")
end

-- :Loopbell TEXT sends a prompt. With a range, it sends those lines too.
vim.api.nvim_create_user_command("Loopbell", function(command)
  vim.cmd("silent! wall")
  local arguments, lines = { "loopbell", "prompt", "--dir", vim.fn.getcwd() }, {}
  if command.range > 0 then
    lines = vim.fn.getline(command.line1, command.line2)
    table.insert(arguments, "--selection")
    if vim.bo.buftype == "" and vim.fn.expand("%") ~= "" then
      vim.list_extend(arguments, { "--file", vim.fn.expand("%:p"), "--lines", command.line1 .. "-" .. command.line2 })
    end
  end
  send(vim.list_extend(arguments, { "--", command.args }), lines)
end, { nargs = "+", range = true })

vim.keymap.set({ "n", "x" }, "<Leader>o", ":Loopbell ")
follow_changes()
