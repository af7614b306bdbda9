package dev.tagyard.contract.behaviour;

/** Every contract of what one caller sees, one call after another. */
public interface BehaviourContract
    extends CatalogContract,
        SystemTagContract,
        PolicyContract,
        TaggingContract,
        BatchContract,
        RepeatContract,
        ErasureContract,
        BulkContract,
        UndoContract,
        PastContract,
        ScheduleContract,
        StateContract,
        RuleContract,
        RuleRecoveryContract,
        RuleChangeContract,
        HierarchyContract,
        SearchContract,
        SegmentContract {}
