//! The engine's times, which are milliseconds since 1970, for people and for programs.

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub fn local(milliseconds: i64) -> String {
    TimeZone::system().to_datetime(timestamp(milliseconds)).strftime("%Y-%m-%d %H:%M").to_string()
}

pub fn utc(milliseconds: i64) -> String {
    format!("{:.0}", timestamp(milliseconds))
}

fn timestamp(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default()
}
