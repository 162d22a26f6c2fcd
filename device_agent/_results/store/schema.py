"""The history's tables. Append a migration to change them; never edit one that was released."""

# Times are Unix seconds. Verdicts and causes are stored by their names in JSON output.
_VERSION_1 = """
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    started_at REAL NOT NULL,
    trial INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX runs_by_time ON runs (started_at);

CREATE TABLE assertions (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,  -- the user's id, or else the claim
    claim TEXT NOT NULL         -- its latest wording
);

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL,
    trial INTEGER NOT NULL,
    assertion INTEGER NOT NULL,
    at REAL NOT NULL,
    verdict TEXT NOT NULL,
    cause TEXT NOT NULL,
    device TEXT NOT NULL,
    build TEXT NOT NULL,
    served_model TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    local INTEGER NOT NULL,
    flipped INTEGER,            -- against the last pass or fail on this device; NULL without one
    calls INTEGER NOT NULL,
    cost REAL NOT NULL,
    json TEXT NOT NULL          -- the whole result, less its attempts
);
CREATE INDEX results_by_run ON results (run);
CREATE INDEX results_by_time ON results (at);
CREATE INDEX results_not_passed ON results (at, verdict, cause, assertion, device)
    WHERE verdict != 'pass' AND NOT trial;
CREATE INDEX results_of_models ON results (assertion, verdict, id)
    WHERE served_model != '' AND NOT trial;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    result INTEGER NOT NULL,
    assertion INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    cause TEXT NOT NULL,
    frame_hash TEXT NOT NULL,
    json TEXT NOT NULL          -- the whole attempt, less its prompt
);
CREATE INDEX attempts_by_result ON attempts (result);
CREATE INDEX attempts_by_assertion ON attempts (assertion);

-- Sums of results for each UTC day, so that a summary need not read every result.
CREATE TABLE tallies (
    assertion INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    cause TEXT NOT NULL,
    day INTEGER NOT NULL,
    results INTEGER NOT NULL,
    local INTEGER NOT NULL,
    pairs INTEGER NOT NULL,
    flips INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (assertion, verdict, cause, day)
) WITHOUT ROWID;

CREATE TABLE last_verdicts (
    assertion INTEGER NOT NULL,
    device TEXT NOT NULL,
    verdict TEXT NOT NULL,
    PRIMARY KEY (assertion, device)
) WITHOUT ROWID;

CREATE TABLE last_passes (
    name TEXT NOT NULL,
    profile TEXT NOT NULL,
    at REAL NOT NULL,
    device TEXT NOT NULL,
    build TEXT NOT NULL,
    picture TEXT NOT NULL,      -- in the last-pass folder
    PRIMARY KEY (name, profile)
) WITHOUT ROWID;
CREATE INDEX last_passes_by_picture ON last_passes (picture);

CREATE TABLE cases (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL,
    trial INTEGER NOT NULL,
    name TEXT NOT NULL,
    file TEXT NOT NULL,
    device TEXT NOT NULL,
    verdict TEXT NOT NULL,      -- empty when skipped
    json TEXT NOT NULL
);
CREATE INDEX cases_by_run ON cases (run);
CREATE INDEX cases_by_name ON cases (name, file, trial, verdict, device);

CREATE TABLE tickets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,         -- question, watch, recovery or breakage
    subject TEXT NOT NULL,      -- what a repeat has in common with it
    status TEXT NOT NULL,       -- open, confirmed, rejected or closed
    priority TEXT NOT NULL,
    assignee TEXT NOT NULL,
    opened_at REAL NOT NULL,
    last_seen_at REAL NOT NULL,
    repeats INTEGER NOT NULL,
    notified_at REAL,
    run TEXT NOT NULL,
    result TEXT NOT NULL,
    sight TEXT,                 -- the picture's size, digest and ignored regions
    decided_at REAL,
    decided_by TEXT,
    expires_at REAL,
    note TEXT NOT NULL DEFAULT ''
);
CREATE INDEX tickets_by_subject ON tickets (subject, status);
CREATE INDEX tickets_by_notice ON tickets (notified_at);

-- Kept here so that a ticket outlives the pruning of its evidence.
CREATE TABLE ticket_screens (
    ticket INTEGER PRIMARY KEY,
    hierarchy TEXT NOT NULL,
    png BLOB NOT NULL
);
"""

_VERSION_2 = """
-- Tickets about one screen share its row. Pruning removes those of closed tickets.
ALTER TABLE ticket_screens RENAME TO screens;
ALTER TABLE screens RENAME COLUMN ticket TO id;
ALTER TABLE screens ADD COLUMN digest TEXT;
CREATE INDEX screens_by_digest ON screens (digest);
ALTER TABLE tickets ADD COLUMN screen INTEGER;
UPDATE tickets SET screen = id WHERE id IN (SELECT id FROM screens);
CREATE INDEX tickets_by_screen ON tickets (screen);

-- The boxes that were painted over, in device pixels.
ALTER TABLE last_passes ADD COLUMN redacted TEXT NOT NULL DEFAULT '[]';
"""

_VERSION_3 = """
-- The bounds of a timed claim's latency.
ALTER TABLE results ADD COLUMN earliest_ms INTEGER;
ALTER TABLE results ADD COLUMN latest_ms INTEGER;
CREATE INDEX results_timed ON results (at, assertion, earliest_ms, latest_ms)
    WHERE latest_ms IS NOT NULL AND NOT trial;
"""

MIGRATIONS: tuple[str, ...] = (_VERSION_1, _VERSION_2, _VERSION_3)
"""Entry N takes a database from version N to N + 1."""
