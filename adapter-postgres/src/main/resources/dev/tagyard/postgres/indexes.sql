-- The taggings' indexes. A migration builds them after its copy, which leaves them smaller.
--
-- Each index is partial, even where its condition always holds. Otherwise, with poor statistics,
-- the planner could take it for a look-up by primary key, and filter a whole tenant.
-- The two by tagger leave out their key's last part, the tag: one entity's tags are sorted as they are read.
CREATE INDEX store_entities_of_tag ON store_taggings (tenant, tag, entity, tagger) WHERE is_active;
CREATE INDEX store_by_tagger ON store_taggings (tenant, (tagger || entity)) WHERE is_active;
CREATE INDEX store_applied_with_tag ON store_taggings (tenant, tag, (applied || entity), tagger) WHERE applied > '';
CREATE INDEX store_applied_by_tagger ON store_taggings (tenant, tagger, (applied || entity)) WHERE applied > '';
