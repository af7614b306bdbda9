package dev.tagyard.contract.port;

/** Every contract of the two ports. None of them needs the engine. */
public interface PortContract
    extends HeadContract,
        CommitContract,
        TagRecordContract,
        CountContract,
        EntityRecordContract,
        TaggingRecordContract,
        ScanContract,
        KeyspaceContract,
        DocumentContract,
        TenantIsolationContract,
        DueHintContract,
        LogContract,
        RedactionContract,
        WakeUpContract,
        PurgeContract,
        OpeningContract,
        ClockContract,
        AwkwardTextContract,
        OversizedCommitContract,
        RaceContract,
        VisibilityContract {}
