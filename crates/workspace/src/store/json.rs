//! How a crate declares the JSON that it stores, and puts it into a column and takes it out.

/// Declares each `enum` or `struct` as the stored form of the type that follows `for`.
///
/// Serde's `remote` converts between the two, so a change in memory fails to compile until it is
/// answered in the record. A field whose type has a record takes `#[serde(with = "Record")]`.
///
/// It is called once in a crate, and declares `Record` there too, since only a crate's own trait
/// can be implemented for other crates' types.
#[macro_export]
macro_rules! records {
    ($(#[$serde:meta] $keyword:ident $record:ident for $memory:ident $fields:tt)*) => {
        use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
        use rusqlite::{Row, ToSql};
        use serde::{Deserialize, Deserializer, Serialize, Serializer};

        /// A type that has a stored form.
        pub trait Record: Sized {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;
            fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;
        }

        /// A value that is read from a column.
        #[derive(Deserialize)]
        #[serde(transparent, bound = "T: Record")]
        pub struct Json<T>(#[serde(with = "Record")] pub T);

        /// A value that is written to one.
        #[derive(Serialize)]
        #[serde(transparent, bound = "T: Record")]
        pub struct AsJson<'a, T>(#[serde(serialize_with = "T::serialize")] pub &'a T);

        impl<T: Record> Record for Vec<T> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_seq(self.iter().map(AsJson))
            }

            fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let values: Vec<Json<T>> = Deserialize::deserialize(from)?;
                Ok(values.into_iter().map(|value| value.0).collect())
            }
        }

        impl<T: Record> Record for Option<T> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                Serialize::serialize(&self.as_ref().map(AsJson), to)
            }

            fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Deserialize::deserialize(from).map(|value: Option<Json<T>>| value.map(|value| value.0))
            }
        }

        impl<T: Record> ToSql for AsJson<'_, T> {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
let json = serde_json::to_string(self).map(ToSqlOutput::from);
json.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
            }
        }

        impl<T: Record> FromSql for Json<T> {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
            }
        }

        pub fn json<T: Record>(row: &Row, column: &str) -> rusqlite::Result<T> {
            row.get(column).map(|Json(value)| value)
        }

        $(
            #[derive(Serialize, Deserialize)]
            #[serde(rename_all = "snake_case")]
            #[$serde]
            $keyword $record $fields

            impl Record for $memory {
                fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    $record::serialize(self, to)
                }

                fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    $record::deserialize(from)
                }
            }
        )*
    };
}
pub(super) use records;
