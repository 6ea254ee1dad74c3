;;; heddle-eglot.el --- Heddle's language server, through Eglot  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Has Eglot run `heddle lsp', and keeps the status that it sends.

;;; Code:

(require 'eglot)
(require 'heddle-project)

(defcustom heddle-threshold 1
  "The percentage of the work over which a site has its figures shown."
  :type 'number
  :group 'heddle)

(defclass heddle-server (eglot-lsp-server)
  ((status :initform nil :accessor heddle-eglot--status))
  :documentation "Heddle's language server.")

(cl-defmethod eglot-initialization-options ((_server heddle-server))
  "Pass on the user's settings."
  (list :threshold heddle-threshold))

(cl-defmethod eglot-handle-notification
  ((server heddle-server) (_method (eql heddle/status)) &key text &allow-other-keys)
  "Keep the TEXT of SERVER's status for the mode line."
  (setf (heddle-eglot--status server) text)
  (force-mode-line-update t))

(defun heddle-status ()
  "Return what the tools of this buffer's project are doing, or nil."
  (let ((server (and (eglot-managed-p) (eglot-current-server))))
    (and (cl-typep server 'heddle-server) (heddle-eglot--status server))))

(defun heddle-eglot-lighter ()
  "Return the status as the mode line takes it."
  (if-let ((status (heddle-status)))
      (format " Heddle[%s]" (heddle-project-literal status))
    " Heddle"))

(defun heddle-eglot--project (folder)
  "Return the project of the heddle.yaml above FOLDER, if it is Eglot that asks."
  (when-let ((root (and (bound-and-true-p eglot-lsp-context) (heddle-project-find folder))))
    (cons 'transient root)))

(defun heddle-eglot-ensure ()
  "Make Heddle this buffer's language server, and start it if need be."
  (setq-local eglot-server-programs
              `(((c-mode c++-mode c-ts-mode c++-ts-mode) heddle-server ,@heddle-command)))
  (add-hook 'project-find-functions #'heddle-eglot--project nil t)
  (eglot-ensure))

(defun heddle-run-again ()
  "Run every tool again, even if nothing has changed."
  (interactive)
  (unless (heddle-status)
    (user-error "Heddle is not running for this buffer"))
  (jsonrpc-request (eglot-current-server) :workspace/executeCommand
                   '(:command "heddle.runAgain")))

(provide 'heddle-eglot)

;;; heddle-eglot.el ends here
