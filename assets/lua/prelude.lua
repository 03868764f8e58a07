-- Runs before every script. It replaces the library functions that could run for long, or differ from run to
-- run, by ones in Lua: their steps count against the script's budget as its own do.

local sorted_keys = ...
local raw_next, raw_tostring, raw_format, raw_unpack = next, tostring, string.format, table.unpack
local raw_setmetatable, raw_getmetatable, raw_seed = setmetatable, getmetatable, math.randomseed
local error, raw_pcall, rawget, select, type, integer = error, pcall, rawget, select, type, math.tointeger

for _, name in ipairs { "collectgarbage", "dofile", "load", "loadfile", "rawget", "rawlen", "rawset", "warn" } do
  _G[name] = nil
end
for _, name in ipairs { "dump", "find", "gmatch", "gsub", "match", "pack", "packsize", "rep", "unpack" } do
  string[name] = nil
end

-- As older versions of Lua have them.
math.atan2 = math.atan
function math.pow(x, y) return x ^ y end

local events = {}
for _, name in ipairs { "add", "sub", "mul", "div", "mod", "pow", "unm", "idiv", "band", "bor", "bxor", "shl", "shr",
  "bnot", "concat", "len", "eq", "lt", "le", "call", "close", "tostring" } do
  events["__" .. name] = "function"
end
events.__index, events.__newindex = "any", "any"

-- Lua gets a copy that the script cannot change. A finalizer would run outside the budget, and a table that is
-- its own __call would keep Lua busy for minutes within one step.
function setmetatable(value, meta)
  if type(meta) ~= "table" then return raw_setmetatable(value, meta) end
  if rawget(meta, "__gc") ~= nil then error("__gc is not available") end
  local own, sound = { given = meta }, true
  for key, method in raw_next, meta do
    local kind = events[key]
    if kind then own[key], sound = method, sound and (kind == "any" or kind == type(method)) end
  end
  if not sound then error("a metamethod must be a function") end
  own.__index = own.__index or function(object, key) -- A class often sets it just afterwards.
    local index = rawget(meta, "__index")
    if type(index) == "function" then return index(object, key) end
    return index and index[key]
  end
  return raw_setmetatable(value, own)
end

function getmetatable(value)
  local own = raw_getmetatable(value)
  if type(own) == "table" then return own.given end
  return own
end

-- Catching an error takes a step, so nothing is caught once the budget is spent.
function pcall(...) return raw_pcall(...) end

-- A handler would run outside the budget, so it is called once the error has been caught.
function xpcall(work, handler, ...)
  local function finish(ok, ...)
    if ok then return ok, ... end
    return ok, handler((...))
  end
  return finish(raw_pcall(work, ...))
end

local function has_address(value)
  local kind = type(value)
  if kind ~= "table" then return kind == "function" end
  local meta = raw_getmetatable(value)
  return type(meta) ~= "table" or rawget(meta, "__tostring") == nil
end

local function text_of(value) return has_address(value) and type(value) or raw_tostring(value) end
tostring = text_of

local sub = string.sub
function string.format(form, ...)
  local in_specifier = false
  for i = 1, #form do
    local letter = sub(form, i, i)
    if in_specifier and letter == "p" then error("%p is not available") end
    in_specifier = letter == "%" and not in_specifier or in_specifier and letter ~= "%" and letter < "A"
  end
  local values, count = { ... }, select("#", ...)
  for i = 1, count do
    if has_address(values[i]) then values[i] = type(values[i]) end
  end
  return raw_format(form, raw_unpack(values, 1, count))
end

function string.rep(piece, count, separator)
  local text = ""
  for i = 1, count do text = text .. (i > 1 and separator or "") .. piece end
  return text
end

function math.randomseed(seed) raw_seed(seed or 1) end
raw_seed(1)

local function sort(list, before)
  before = before or function(a, b) return a < b end
  local count, width = #list, 1
  while width < count do
    local merged = {}
    for first = 1, count, 2 * width do
      local left, right = first, first + width
      local left_end, right_end = right - 1, right + width - 1
      if right_end > count then right_end = count end
      for i = first, right_end do
        if right <= right_end and (left > left_end or before(list[right], list[left])) then
          merged[i], right = list[right], right + 1
        else
          merged[i], left = list[left], left + 1
        end
      end
    end
    for i = 1, count do list[i] = merged[i] end
    width = 2 * width
  end
end

table = { sort = sort, pack = table.pack }

function table.move(from, first, last, at, into)
  into = into or from
  local backward = into == from and at > first
  for i = backward and last or first, backward and first or last, backward and -1 or 1 do
    into[at + i - first] = from[i]
  end
  return into
end

local move = table.move
function table.unpack(list, first, last)
  first, last = integer(first or 1), integer(last or #list)
  if last + 0.0 - first > 10000 then error("too many values to unpack") end
  return raw_unpack(move(list, first, last, 1, {}), 1, last < first and 0 or last - first + 1)
end
unpack = table.unpack

function table.insert(list, ...)
  local at, value = ...
  if value == nil and select("#", ...) == 1 then
    list[#list + 1] = at
  else
    move(list, at, #list, at + 1)
    list[at] = value
  end
end

function table.remove(list, at)
  local last = #list
  at = at or last
  local value = list[at]
  move(list, at + 1, last, at)
  if at <= last then list[last] = nil end
  return value
end

function table.concat(list, separator, first, last)
  local text = ""
  first = first or 1
  for i = first, last or #list do text = text .. (i > first and separator or "") .. list[i] end
  return text
end

-- Lua's own order of keys changes from run to run.
function next(values, key)
  local keys, place = sorted_keys(values), 1
  while key ~= nil and keys[place] ~= nil and (type(keys[place]) < type(key) or
      type(keys[place]) == type(key) and keys[place] <= key) do
    place = place + 1
  end
  if keys[place] == nil then return nil end
  return keys[place], rawget(values, keys[place])
end

local ipairs = ipairs
function pairs(values)
  if raw_getmetatable(values) == "points" then return ipairs(values) end
  local keys, place = sorted_keys(values), 0
  return function()
    repeat place = place + 1 until keys[place] == nil or rawget(values, keys[place]) ~= nil
    if keys[place] ~= nil then return keys[place], rawget(values, keys[place]) end
  end
end
