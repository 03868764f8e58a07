-- From the root outward, with no angles, and with an early exit.
function iterate(p, lengths, target)
  for i = 1, #p - 1 do
    if length(target - p[#p]) < 1e-4 then return end
    local from, to = normalize(p[#p] - p[i]), normalize(target - p[i])
    local sine, cosine = length(cross(from, to)), dot(from, to)
    if sine > 1e-6 then
      local axis = cross(from, to) / sine
      for k = i + 1, #p do
        local v = p[k] - p[i]
        p[k] = p[i] + v * cosine + cross(axis, v) * sine + axis * dot(axis, v) * (1 - cosine)
      end
    end
  end
end
