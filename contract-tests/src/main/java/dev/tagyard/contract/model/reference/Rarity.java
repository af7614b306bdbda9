package dev.tagyard.contract.model.reference;

/** A case that events and answers do not tell from others, and that histories should reach. */
public enum Rarity {
  REPEAT_CHANGED_NOTHING,
  ENDED_TAGGING_STARTED_AFRESH,
  END_AND_START_AT_ONE_INSTANT,
  RULE_SET_OFF_BY_RULE,
  RULE_KEPT_FROM_FIRING_TWICE,
  RULE_REVERTED,
  RULE_RAN_OVER_EXISTING_ENTITY,
  MERGE_MET_A_TAGGER_WITH_BOTH,
  MERGE_INTO_SYSTEM_TAG,
  SYSTEM_TAG_SHADOWED
}
