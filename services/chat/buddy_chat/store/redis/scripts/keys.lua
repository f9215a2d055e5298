-- Format 1. This file opens every script. Each key starts with the prefix, and then:
--
--   format                             the format's number
--   spaces                             hash: space -> how many records it has
--   outbox                             list of "<letter id> <seq> <letter as JSON>", oldest first
--   sent                               the broker's receipt for the last letter
--   removals, scrubbed                 how many writes removed records, and how many of them
--                                      came before the last rewrite of the append-only file
--   receipt:<commit>                   a recent commit's reply, in case it is sent again
--   lease:<space>:<part>               hash: holder, lapses (in ms, by the server's clock)
--   space:<space>:counters             hash: seq, position
--   space:<space>:ended                hash: document -> its last generation that is sealed
--   space:<space>:kinds                set of the kinds that it has had
--   space:<space>:<kind>:bodies        hash: id -> the record as JSON
--   space:<space>:<kind>:places        hash: id -> [position, document, generation, session]
--   space:<space>:<kind>:all           sorted sets of "<position><id>", scored by time.
--   space:<space>:<kind>:document:<id>   A position has a fixed width, so records of one time
--   space:<space>:<kind>:session:<id>    sort in the order first saved.
--
-- Redis does not undo a script that stops half way, so each makes its checks before it writes.
-- Each may also run twice, since the client sends it again when a reply is lost.

local prefix, given = ARGV[1], cjson.decode(ARGV[2])
local POSITION_DIGITS = 12

local function key(...)
  return prefix .. table.concat({ ... }, ":")
end

local function of(space, ...)
  return key("space", space, ...)
end

local function id_in(entry)
  return entry:sub(POSITION_DIGITS + 1)
end

local function place_of(space, kind, id)
  local found = redis.call("HGET", of(space, kind, "places"), id)
  if not found then return nil end
  local position, document, generation, session = unpack(cjson.decode(found))
  return { position = position, document = document, generation = generation, session = session }
end

local function indexes(space, kind, place)
  return {
    of(space, kind, "all"),
    of(space, kind, "document", place.document),
    of(space, kind, "session", place.session),
  }
end

local function remove(space, kind, id, place)
  for _, index in ipairs(indexes(space, kind, place)) do
    redis.call("ZREM", index, place.position .. id)
  end
  redis.call("HDEL", of(space, kind, "bodies"), id)
  redis.call("HDEL", of(space, kind, "places"), id)
  if redis.call("HINCRBY", key("spaces"), space, -1) == 0 then
    redis.call("HDEL", key("spaces"), space)
  end
end

local function last_sealed(space, document)
  return tonumber(redis.call("HGET", of(space, "ended"), document)) or -math.huge
end

local function holder_of(lease)
  return redis.call("HGET", key("lease", lease), "holder")
end
