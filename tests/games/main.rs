//! Every registered game against the generic suite and its golden transcript.
//!
//! After an intended change, `INSTA_UPDATE=always cargo test --test games` rewrites the transcripts.

use ashdeck::{Catalog, Lang, testing};

#[test]
fn every_game_keeps_the_contract() {
    testing::check_catalog(&Catalog::builtin());
}

#[test]
fn every_default_game_reads_as_its_golden_transcript() {
    let catalog = Catalog::builtin();
    for info in catalog.games() {
        let transcript = testing::transcript(&catalog.spec(info.id).unwrap(), Lang::En);
        insta::with_settings!({ snapshot_path => "golden", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(info.id, transcript);
        });
    }
}
