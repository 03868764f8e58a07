-- Bends the elbow, and then swings the whole limb at the target.
local function angle(u, v) return math.atan2(length(cross(u, v)), dot(u, v)) end

local function axis(u, v)
  for _, w in ipairs { v, vec(0, 1, 0), vec(1, 0, 0) } do
    if length(cross(u, w)) > 1e-9 then return cross(u, w) end
  end
end

function iterate(p, lengths, target)
  local a, b, goal = lengths[1], lengths[2], target - p[1]
  local upper, lower = p[2] - p[1], p[3] - p[2]
  local bend = math.acos(math.max(-1, math.min(1, (dot(goal, goal) - a * a - b * b) / (2 * a * b))))
  local tip = upper + rotate(lower, axis(upper, lower), bend - angle(upper, lower))
  p[2] = p[1] + rotate(upper, axis(tip, goal), angle(tip, goal))
  p[3] = p[1] + rotate(tip, axis(tip, goal), angle(tip, goal))
end
