//! Says what a scene asked for and did not get.

use crate::Layers;

impl Layers {
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.missing_vines();
        for (host, member) in
            self.host.iter().flat_map(|host| host.members.iter().map(move |member| (host, member)))
        {
            let names = host.part_names(member);
            let unknown = member
                .settings
                .parts
                .iter()
                .filter(|part| !names.iter().any(|name| name.eq_ignore_ascii_case(&part.name)));
            warnings.extend(
                unknown
                    .filter(|_| member.settings.model.is_logo())
                    .map(|part| host.unknown_part(member, &part.name).to_string()),
            );
        }
        warnings
    }

    fn missing_vines(&self) -> Vec<String> {
        let is_wanted =
            |vines: &&crate::scene::VineSettings| vines.count.map_or(vines.coverage > 0.0, |count| count > 0);
        if self.keys.vines().filter(is_wanted).is_none() {
            return Vec::new();
        }
        let (Some(host), Some(vines)) = (&self.host, &self.vines) else {
            // A host that has been turned off takes its vines with it, as its owner expects. A composition has them ready for one.
            let has_none =
                self.keys.host.is_none() && self.keys.hosts.is_empty() && self.keys.composition.is_none();
            return has_none
                .then(|| "no vines grew: there is no `[host]` for them to climb".into())
                .into_iter()
                .collect();
        };
        let bare = host
            .members
            .iter()
            .zip(&vines.wild.shortfalls)
            .filter_map(|(member, cause)| Some((member.name(), (*cause)?)));
        bare.map(|(name, cause)| format!("no vines grew on {name}: {cause}")).collect()
    }
}
