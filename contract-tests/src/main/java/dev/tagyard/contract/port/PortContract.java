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
        DocumentContract,
        TenantIsolationContract,
        DueHintContract,
        LogContract,
        WakeUpContract,
        PurgeContract,
        OpeningContract,
        ClockContract,
        AwkwardTextContract,
        OversizedCommitContract,
        RaceContract,
        VisibilityContract {}
