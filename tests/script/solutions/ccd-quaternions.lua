-- With a class of its own for rotations, on a copy of the points.
local Quat = {}
Quat.__index = Quat

function Quat.between(from, to)
  local axis = cross(from, to)
  local half = math.acos(math.max(-1, math.min(1, dot(from, to) / (length(from) * length(to))))) / 2
  if length(axis) < 1e-12 then half = 0 end
  return setmetatable({ w = math.cos(half), v = normalize(axis) * math.sin(half) }, Quat)
end

function Quat.__mul(q, v) return v + 2 * cross(q.v, cross(q.v, v) + q.w * v) end

function iterate(p, lengths, target)
  local q = {}
  for i = 1, #p do table.insert(q, p[i]) end
  for i = #q - 1, 1, -1 do
    local turn = Quat.between(q[#q] - q[i], target - q[i])
    for k = #q, i + 1, -1 do q[k] = q[i] + turn * (q[k] - q[i]) end
  end
  for i = 2, #p do p[i] = q[i] end
end
