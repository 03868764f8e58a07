-- By interpolation, with the case that lays the chain straight, on a copy of the points.
function iterate(p, lengths, target)
  local q, reach = { table.unpack(p) }, 0
  for _, bone in pairs(lengths) do reach = reach + bone end
  local function toward(from, to, distance)
    local share = distance / length(to - from)
    return (1 - share) * from + share * to
  end
  if length(target - q[1]) > reach then
    for i = 1, #q - 1 do q[i + 1] = toward(q[i], target, lengths[i]) end
  else
    q[#q] = target
    for i = #q - 1, 1, -1 do q[i] = toward(q[i + 1], q[i], lengths[i]) end
    q[1] = p[1]
    for i = 1, #q - 1 do q[i + 1] = toward(q[i], q[i + 1], lengths[i]) end
  end
  for i, point in ipairs(q) do p[i] = point end
end
