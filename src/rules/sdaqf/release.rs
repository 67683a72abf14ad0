//! The records of a release: the manifest, the UI record, the release candidate and the declaration.

use super::codes::UNSORTED_LIST;
use super::form::{Form, KIB, MIB};
use super::lists::{check_ascending, check_unique};
use super::references::check_pinned_files;
use super::text::check_path_free;
use crate::records::sdaqf::{
    LicensedReleaseCandidate, ProjectPublication, ProjectRelease, PublicReleaseCandidate, ReleaseCandidate,
    StrictProjectManifest, UiValidation,
};
use crate::rules::{Chain, Findings, Rules, Subject};

const SMALL: Form = Form::publishable(64 * KIB);

impl Rules for StrictProjectManifest {
    fn alone(manifest: Subject<Self>, findings: &mut Findings) {
        SMALL.check(manifest.document(), findings);
        check_path_free(&manifest.title, "/title", findings);
        check_path_free(&manifest.release_level, "/release_level", findings);
    }
}

impl Rules for UiValidation {
    fn alone(record: Subject<Self>, findings: &mut Findings) {
        Form::publishable(256 * KIB).check(record.document(), findings);
        for (index, attempt) in record.observations.iter().enumerate() {
            let at = format!("/observations/{index}");
            if attempt.attempt != index as u64 + 1 {
                findings.error(UNSORTED_LIST, format_args!("{at}/attempt"), "attempts are numbered 1, 2, 3 in order");
            }
            let paths = attempt.screenshots.iter().map(|screenshot| &screenshot.path);
            check_unique(paths, format_args!("{at}/screenshots"), "/path", findings);
            for (position, word) in attempt.command.iter().enumerate() {
                check_path_free(word, format_args!("{at}/command/{position}"), findings);
            }
        }
    }

    fn linked(record: Subject<Self>, chain: &mut Chain) {
        check_pinned_files(record.node(), &[], chain);
    }
}

impl Rules for ReleaseCandidate {
    fn alone(candidate: Subject<Self>, findings: &mut Findings) {
        SMALL.check(candidate.document(), findings);
    }
}

impl Rules for LicensedReleaseCandidate {
    fn alone(candidate: Subject<Self>, findings: &mut Findings) {
        SMALL.check(candidate.document(), findings);
    }
}

impl Rules for ProjectRelease {
    fn alone(release: Subject<Self>, findings: &mut Findings) {
        SMALL.check(release.document(), findings);
    }

    fn linked(release: Subject<Self>, chain: &mut Chain) {
        check_pinned_files(release.node(), &[], chain);
    }
}

impl Rules for PublicReleaseCandidate {
    fn alone(declaration: Subject<Self>, findings: &mut Findings) {
        Form::publishable(256 * KIB).check(declaration.document(), findings);
        check_ascending(&declaration.candidate.publication_paths, "/candidate/publication_paths", "", findings);
    }

    fn linked(declaration: Subject<Self>, chain: &mut Chain) {
        check_pinned_files(declaration.node(), &[], chain);
    }
}

impl Rules for ProjectPublication {
    fn alone(declaration: Subject<Self>, findings: &mut Findings) {
        Form::publishable(MIB).check(declaration.document(), findings);
        check_ascending(&declaration.publication_paths, "/publication_paths", "", findings);
    }

    fn linked(declaration: Subject<Self>, chain: &mut Chain) {
        check_pinned_files(declaration.node(), &[], chain);
    }
}
