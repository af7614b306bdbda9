package dev.tagyard.contract.engine.file;

/** Every contract about files. */
public interface FilesContract
    extends CsvContract, BackupContract, SnapshotContract, CopyContract {}
