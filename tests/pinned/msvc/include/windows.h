/* Stands in for Microsoft's header: see ../check.sh. */
#define INFINITE 0xFFFFFFFF

typedef void *HANDLE;
typedef struct {
    void *Ptr;
} SRWLOCK;
typedef struct {
    void *Ptr;
} CONDITION_VARIABLE;

void InitializeSRWLock(SRWLOCK *);
void AcquireSRWLockExclusive(SRWLOCK *);
void ReleaseSRWLockExclusive(SRWLOCK *);
void InitializeConditionVariable(CONDITION_VARIABLE *);
int SleepConditionVariableSRW(CONDITION_VARIABLE *, SRWLOCK *, unsigned long, unsigned long);
void WakeAllConditionVariable(CONDITION_VARIABLE *);
unsigned long WaitForSingleObject(HANDLE, unsigned long);
int CloseHandle(HANDLE);
