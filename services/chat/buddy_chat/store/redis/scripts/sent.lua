#!lua flags=allow-oom
-- Drops the letters that were sent, unless another replica already has.

for _, id in ipairs(given.ids) do
  local oldest = redis.call("LINDEX", key("outbox"), 0)
  if oldest and oldest:sub(1, #id) == id then redis.call("LPOP", key("outbox")) end
end
redis.call("SET", key("sent"), given.receipt)
