//! Builds the graph: reads files, restates older drafts in the terms of 2020-12, and resolves references.

use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::keywords::{self, Draft, Holds};
use super::{ANNOTATION, Graph, Id, Keyword, Position, Schema, annotation, cycles, files, uri};
use crate::json::Json;
use crate::{Error, Place};

impl Graph {
    /// Reads the schemas under a folder, or one file and those that it refers to.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let is_folder = fs::metadata(path).map_err(|cause| Error::in_file(path, cause))?.is_dir();
        let folder = if is_folder { path } else { path.parent().unwrap_or(path) };
        let mut loader = Loader { folder: folder.to_owned(), confined: is_folder, ..Loader::default() };
        let names = match is_folder {
            true => files::list(path, true)?,
            false => vec![path.file_name().unwrap_or_default().to_string_lossy().into_owned()],
        };
        for name in names {
            let json = files::read(&folder.join(&name))?;
            if !is_folder && files::is_other_json(&json) {
                return Err(Error::in_file(path, "not a JSON Schema: it has no keyword that constrains a value"));
            }
            if files::is_schema(&json) || !is_folder {
                let root = loader.add_file(&name, json)?;
                loader.graph.roots.push(root);
            }
        }
        while let Some(reference) = loader.references.pop_front() {
            let target = loader.resolve(&reference)?;
            loader.graph.schemas[reference.from.0].keywords[reference.keyword].1 = Keyword::Reference(target);
        }
        cycles::check(&loader.graph)?;
        annotation::check(&loader.graph)?;
        Ok(loader.graph)
    }
}

#[derive(Default)]
struct Loader {
    folder: PathBuf,
    /// Whether references must stay in the folder. A lone file has no folder that its user chose.
    confined: bool,
    graph: Graph,
    by_name: HashMap<String, Rc<Resource>>,
    by_uri: HashMap<String, Vec<Rc<Resource>>>,
    by_place: HashMap<Place, Id>,
    anchors: HashMap<(Place, String), Id>,
    /// The position of each member of the objects that pointers lead through, which can hold many definitions.
    members: HashMap<Place, HashMap<String, usize>>,
    references: VecDeque<Reference>,
}

/// A file, or a schema with an `$id` of its own within one: what a `#` is relative to.
struct Resource {
    /// The file's path from the folder.
    name: String,
    uri: String,
    place: Place,
    draft: Draft,
    json: Json,
}

struct Reference {
    from: Id,
    /// The index of `$ref` among the keywords of `from`.
    keyword: usize,
    text: String,
    within: Rc<Resource>,
}

impl Loader {
    fn add_file(&mut self, name: &str, json: Json) -> Result<Id, Error> {
        let place = Place::root(&self.folder.join(name));
        let draft = Draft::of(&json, &place)?;
        let uri = own_address(&json).map_or_else(|| name.to_owned(), |address| uri::join(name, address));
        let file = self.add_resource(Resource { name: name.to_owned(), uri, place: place.clone(), draft, json });
        self.by_name.insert(name.to_owned(), Rc::clone(&file));
        self.add_schema(&file.json, place, Position::Root, &file)
    }

    fn add_resource(&mut self, resource: Resource) -> Rc<Resource> {
        let resource = Rc::new(resource);
        self.by_uri.entry(resource.uri.clone()).or_default().push(Rc::clone(&resource));
        resource
    }

    fn add_schema(&mut self, json: &Json, place: Place, position: Position, outer: &Rc<Resource>) -> Result<Id, Error> {
        if !json.is_object() && json.as_bool().is_none() {
            return Err(Error::at(&place, "expected a schema: an object, true or false"));
        }
        let within = match own_address(json) {
            Some(address) if place != outer.place => self.add_resource(Resource {
                name: outer.name.clone(),
                uri: uri::join(&outer.uri, address),
                place: place.clone(),
                draft: outer.draft,
                json: json.clone(),
            }),
            _ => Rc::clone(outer),
        };
        let id = Id(self.graph.schemas.len());
        self.graph.schemas.push(Schema { place: place.clone(), position, boolean: json.as_bool(), keywords: vec![] });
        self.by_place.insert(place.clone(), id);
        for anchor in anchors(json) {
            self.anchors.insert((within.place.clone(), anchor.to_owned()), id);
        }
        for (written, value) in json.members() {
            for (keyword, value) in restate(json, written, value, within.draft) {
                if written == "dependencies" && json.get(keyword).is_some() {
                    return Err(Error::at(&place.join(written), format!("move these into the `{keyword}` beside it")));
                }
                self.add_keyword(id, keyword, &value, &place.join(written), &within)?;
            }
        }
        Ok(id)
    }

    fn add_keyword(
        &mut self,
        id: Id,
        name: &str,
        value: &Json,
        at: &Place,
        within: &Rc<Resource>,
    ) -> Result<(), Error> {
        keywords::check(name, value, at)?;
        let under = || Position::Under(id, name.to_owned());
        let keyword = match keywords::holds(name) {
            Holds::Schema => Keyword::One(self.add_schema(value, at.clone(), under(), within)?),
            Holds::SchemaList => {
                let add = |(i, item): (usize, _)| self.add_schema(item, at.join(&i.to_string()), under(), within);
                Keyword::List(value.items().iter().enumerate().map(add).collect::<Result<_, _>>()?)
            }
            Holds::SchemaMap => {
                let add = |(key, entry): &(String, Json)| {
                    let position = match name {
                        "$defs" | "definitions" => Position::Definition(key.clone()),
                        "properties" => Position::Member(id, key.clone()),
                        _ => under(),
                    };
                    Ok((key.clone(), self.add_schema(entry, at.join(key), position, within)?))
                };
                Keyword::Map(value.members().iter().map(add).collect::<Result<_, Error>>()?)
            }
            Holds::Data => Keyword::Data(value.clone()),
        };
        let keywords = &mut self.graph.schemas[id.0].keywords;
        if let ("$ref", Some(text)) = (name, value.as_str()) {
            let (text, within) = (text.to_owned(), Rc::clone(within));
            self.references.push_back(Reference { from: id, keyword: keywords.len(), text, within });
        }
        keywords.push((name.to_owned(), keyword));
        Ok(())
    }

    fn resolve(&mut self, reference: &Reference) -> Result<Id, Error> {
        let Reference { from, text, within, .. } = reference;
        let origin = self.graph[*from].place.join("$ref");
        let broken = |cause: &str| Error::at(&origin, format_args!("cannot resolve {text:?}: {cause}"));
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        let resource = if address.is_empty() { Rc::clone(within) } else { self.find(address, within, &broken)? };
        let fragment = uri::decode(fragment);
        if !fragment.is_empty() && !fragment.starts_with('/') {
            let anchor = self.anchors.get(&(resource.place.clone(), fragment));
            return anchor.copied().ok_or_else(|| broken("there is no such anchor (a pointer starts with `#/`)"));
        }
        let (mut json, mut place, mut key) = (&resource.json, resource.place.clone(), String::new());
        for step in uri::steps(&fragment) {
            json = self.step(json, &place, &step).ok_or_else(|| broken(&format!("{place} has no {step:?}")))?;
            place = place.join(&step);
            key = step;
        }
        match self.by_place.get(&place) {
            Some(id) => Ok(*id),
            None => self.add_schema(json, place, Position::Definition(key), &resource),
        }
    }

    /// The member or the item that one step of a JSON pointer names in the value at `place`.
    fn step<'j>(&mut self, json: &'j Json, place: &Place, key: &str) -> Option<&'j Json> {
        let Json::Object(members) = json else { return json.items().get(key.parse::<usize>().ok()?) };
        let positions = || members.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        let position = self.members.entry(place.clone()).or_insert_with(positions).get(key)?;
        members.get(*position).map(|(_, value)| value)
    }

    /// The resource at an address: the one with that `$id`, or else the file at that relative path.
    fn find(&mut self, address: &str, from: &Resource, broken: &dyn Fn(&str) -> Error) -> Result<Rc<Resource>, Error> {
        let uri = uri::join(&from.uri, address);
        if let Some([resource]) = self.by_uri.get(&uri).map(Vec::as_slice) {
            return Ok(Rc::clone(resource));
        }
        let name = match uri::is_absolute(address) {
            true => None,
            false => Some(uri::join(&from.name, &uri::decode(address).replace('\\', "/"))),
        };
        if self.confined && name.as_ref().is_some_and(|name| name.starts_with("..")) {
            return Err(broken("it leads out of the folder; name a folder that holds both files"));
        }
        if self.by_uri.contains_key(&uri) && name.is_none() {
            return Err(broken("several schemas have that `$id`"));
        }
        let name = name.filter(|name| self.folder.join(name).is_file()).or_else(|| self.neighbour_with_id(&uri));
        let missing = || broken("no local file has that path or `$id`, and nothing is fetched");
        let name = name.ok_or_else(missing)?;
        if !self.by_name.contains_key(&name) {
            self.add_file(&name, files::read(&self.folder.join(&name))?)?;
        }
        self.by_name.get(&name).cloned().ok_or_else(missing)
    }

    /// The neighbours of a lone file were not asked for, so a damaged one is passed over.
    fn neighbour_with_id(&self, uri: &str) -> Option<String> {
        let has_id = |name: &String| files::read(&self.folder.join(name)).is_ok_and(|j| own_address(&j) == Some(uri));
        files::list(&self.folder, false).ok()?.into_iter().find(has_id)
    }
}

/// The schema's `$id` without its fragment, unless it is only a fragment.
fn own_address(schema: &Json) -> Option<&str> {
    schema.get("$id")?.as_str()?.split('#').next().filter(|address| !address.is_empty())
}

fn anchors(schema: &Json) -> impl Iterator<Item = &str> {
    let text = |keyword| schema.get(keyword).and_then(Json::as_str);
    [text("$anchor"), text("$dynamicAnchor"), text("$id").and_then(|id| id.strip_prefix('#'))].into_iter().flatten()
}

/// The keywords of draft 2020-12 that mean what `keyword` means in `schema`.
fn restate<'a>(schema: &Json, keyword: &'a str, value: &Json, draft: Draft) -> Vec<(&'a str, Json)> {
    let outlives_ref = matches!(keyword, "$ref" | ANNOTATION) || keywords::is_inert(keyword);
    let is_tuple = draft < Draft::Of2020 && schema.get("items").is_some_and(Json::is_array);
    let keyword = match keyword {
        _ if draft == Draft::Seven && schema.get("$ref").is_some() && !outlives_ref => return Vec::new(),
        "items" if is_tuple && value.items().is_empty() => return Vec::new(),
        "items" if is_tuple => "prefixItems",
        "additionalItems" if is_tuple => "items",
        "additionalItems" => return Vec::new(),
        "dependencies" => {
            let (names, schemas) = value.members().iter().cloned().partition(|(_, needs)| needs.is_array());
            let halves: [(_, Vec<_>); 2] = [("dependentRequired", names), ("dependentSchemas", schemas)];
            let filled = halves.into_iter().filter(|(_, half)| !half.is_empty());
            return filled.map(|(keyword, half)| (keyword, Json::Object(half))).collect();
        }
        _ => keyword,
    };
    vec![(keyword, value.clone())]
}
