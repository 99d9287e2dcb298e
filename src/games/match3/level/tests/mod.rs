mod agreement;
mod plain;
mod policies;
mod rules;
