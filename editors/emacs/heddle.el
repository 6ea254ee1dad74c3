;;; heddle.el --- Races and profiles at each save, through Eglot  -*- lexical-binding: t -*-

;; Package-Requires: ((emacs "27.1") (eglot "1.9"))

;;; Commentary:

;; Has Eglot run `heddle lsp' for the C files of any project with a heddle.yaml:
;;
;;     (require 'heddle)
;;     (add-hook 'c-mode-hook #'heddle-ensure)

;;; Code:

(require 'eglot)

(defgroup heddle nil
  "A workbench for parallel C."
  :group 'tools)

(defcustom heddle-command '("heddle" "lsp")
  "The program and arguments that start the language server."
  :type '(repeat string))

(defcustom heddle-threshold 1
  "The percentage of the work over which a site has its figures shown."
  :type 'number)

(defclass heddle-server (eglot-lsp-server)
  ((status :initform nil :accessor heddle--status))
  :documentation "Heddle's language server.")

(cl-defmethod eglot-initialization-options ((_server heddle-server))
  "Pass on the user's settings."
  (list :threshold heddle-threshold))

(cl-defmethod eglot-handle-notification
  ((server heddle-server) (_method (eql heddle/status)) &key text &allow-other-keys)
  "Keep the TEXT of SERVER's status for the mode line."
  (setf (heddle--status server) text)
  (force-mode-line-update t))

(defun heddle-status ()
  "Return what the tools of this buffer's project are doing, or nil."
  (let ((server (and (eglot-managed-p) (eglot-current-server))))
    (and (cl-typep server 'heddle-server) (heddle--status server))))

(defun heddle--mode-line ()
  "Return the status as the mode line takes it."
  (let ((status (heddle-status)))
    (and status (concat " " (replace-regexp-in-string "%" "%%" status) " "))))

(defun heddle--project (folder)
  "Return the project of the heddle.yaml above FOLDER, if it is Eglot that asks."
  (let ((root (and eglot-lsp-context (locate-dominating-file folder "heddle.yaml"))))
    (and root (cons 'transient (expand-file-name root)))))

;;;###autoload
(defun heddle-ensure ()
  "Have Heddle check this buffer's file, if there is a heddle.yaml above it."
  (interactive)
  (when (and buffer-file-name (locate-dominating-file buffer-file-name "heddle.yaml"))
    (setq-local eglot-server-programs
                `(((c-mode c++-mode c-ts-mode c++-ts-mode) heddle-server ,@heddle-command)))
    (add-hook 'project-find-functions #'heddle--project nil t)
    (add-to-list 'mode-line-misc-info '(:eval (heddle--mode-line)) t)
    (eglot-ensure)))

(defun heddle-run-again ()
  "Run every tool again, even if nothing has changed."
  (interactive)
  (unless (heddle-status)
    (user-error "Heddle is not running for this buffer"))
  (jsonrpc-request (eglot-current-server) :workspace/executeCommand
                   '(:command "heddle.runAgain")))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.cilkh?\\'" . c-mode))

(provide 'heddle)

;;; heddle.el ends here
